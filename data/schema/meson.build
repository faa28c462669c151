install_data('configuration.schema.json', install_dir: get_option('datadir') / 'loadgate')

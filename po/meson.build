catalogues = i18n.gettext('loadgate', preset: 'glib', args: ['--add-location=file'])[0]
installed_targets += catalogues

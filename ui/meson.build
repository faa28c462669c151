# Each folder has its NAME.gresource.xml built into the program.
ui_resources = []
foreach folder : window_folders
  ui_resources += gnome.compile_resources(
    'lg-@0@-resources'.format(folder),
    folder / folder + '.gresource.xml',
    source_dir: [folder, '../data', '../docs'],
    c_name: 'lg_' + folder.underscorify(),
  )[0]
endforeach

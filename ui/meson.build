# Each folder has its NAME.gresource.xml built into the program.
ui_resources = []
foreach folder : window_folders
  name = folder.split('/')[-1]
  ui_resources += gnome.compile_resources(
    'lg-@0@-resources'.format(name),
    folder / name + '.gresource.xml',
    source_dir: [folder, '../data', '../docs'],
    c_name: 'lg_' + name.underscorify(),
  )[0]
endforeach

# A folder that adds its NAME to this list has its NAME.gresource.xml built into the program.
ui_folders = []
subdir('shell')
subdir('widgets')
subdir('start')
subdir('check')
subdir('first-look')
subdir('tables')
subdir('editor')
subdir('sources')
subdir('jobs')
subdir('changes')
subdir('compare')
subdir('flow')
subdir('console')
subdir('outputs')
subdir('audit')
subdir('settings')
subdir('packages')

ui_resources = []
foreach folder : ui_folders
  ui_resources += gnome.compile_resources(
    'lg-@0@-resources'.format(folder),
    folder / folder + '.gresource.xml',
    source_dir: [folder, '../data'],
    c_name: 'lg_' + folder.underscorify(),
  )[0]
endforeach

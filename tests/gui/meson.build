# Each folder adds {'FOLDER/test_NAME.py': 'SUITE'} to this dictionary.
gui_tests = {'./test_shell.py': 'gui-check'}
subdir('probe')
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

gui_env = test_env + {
  'PYTHONPATH': meson.current_source_dir(),
  'LOADGATE_BUILD': meson.project_build_root(),
}
foreach path, suite : gui_tests
  test(path.replace('./test_', '').replace('/test_', '-').replace('.py', '').replace('_', '-'), python,
    args: files(path),
    suite: ['gui', suite],
    env: gui_env,
    depends: [app, compiled_schemas, probe],
    timeout: 400,
  )
endforeach

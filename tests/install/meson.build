foreach name : ['files', 'completion']
  test('install-' + name, python,
    args: files('test_@0@.py'.format(name)),
    suite: 'install',
    env: test_env + {
      'LOADGATE_BUILD': meson.project_build_root(),
      'PYTHONPATH': meson.project_source_root() / 'tests/cli',
    },
    depends: installed_targets,
    timeout: 300,
  )
endforeach

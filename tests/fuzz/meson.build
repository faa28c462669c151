# With -Dfuzzers=true these are libFuzzer programs. Either way, the tests only replay their seeds.
if get_option('fuzzers')
  assert('-fsanitize=fuzzer-no-link' in get_option('c_args'),
    'The fuzzers need clang and -Dc_args=-fsanitize=fuzzer-no-link')
endif

foreach name : ['text', 'workbook', 'ods', 'value', 'config', 'ddl']
  program = executable('fuzz-' + name, 'fuzz-' + name + '.c', 'lg-fuzz.c',
    get_option('fuzzers') ? [] : 'lg-fuzz-replay.c',
    dependencies: [engine_dep] + engine_private_deps,
    link_args: get_option('fuzzers') ? '-fsanitize=fuzzer' : [],
  )
  seeds = meson.current_source_dir() / 'seeds' / name
  test('fuzz-' + name, program,
    args: get_option('fuzzers') ? ['-runs=0', seeds] : seeds,
    protocol: get_option('fuzzers') ? 'exitcode' : 'tap',
    suite: 'engine',
    env: test_env,
  )
endforeach

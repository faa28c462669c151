# By themselves these run SQLite. tests/meson.build runs them again on PostgreSQL.
engine_tests += ['exchange/sql/test-compile', 'exchange/sql/test-differential']

engine_tests += []

engine_tests += ['job/pipeline/test-pipeline']

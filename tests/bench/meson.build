executable('bench-preview', 'bench-preview.c', dependencies: engine_dep)

gui_tests += {'views/test_changes.py': 'gui-jobs'}
gui_tests += {'views/test_findings.py': 'gui-check'}
gui_tests += {'views/test_waivers.py': 'gui-check'}
gui_tests += {'views/test_fixes.py': 'gui-check'}
gui_tests += {'views/test_layouts.py': 'gui-jobs'}
gui_tests += {'views/test_surprises.py': 'gui-jobs'}

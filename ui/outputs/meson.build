ui_folders += 'outputs'

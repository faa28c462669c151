ui_folders += 'check'

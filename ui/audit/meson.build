ui_folders += 'audit'

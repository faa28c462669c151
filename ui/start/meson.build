ui_folders += 'start'

ui_folders += 'console'

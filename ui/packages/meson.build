ui_folders += 'packages'

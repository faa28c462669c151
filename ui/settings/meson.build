ui_folders += 'settings'

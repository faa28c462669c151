ui_folders += 'tables'

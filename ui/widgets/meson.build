ui_folders += 'widgets'

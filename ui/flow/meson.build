ui_folders += 'flow'

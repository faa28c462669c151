ui_folders += 'shell'

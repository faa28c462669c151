ui_folders += 'sources'

ui_folders += 'compare'

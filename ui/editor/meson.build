ui_folders += 'editor'

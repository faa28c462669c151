ui_folders += 'first-look'

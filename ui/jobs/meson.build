ui_folders += 'jobs'

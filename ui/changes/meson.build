ui_folders += 'changes'

subdir('formats')
subdir('suggest')
subdir('example')
subdir('compare')

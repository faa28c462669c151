subdir('formats')
subdir('suggest')
subdir('example')

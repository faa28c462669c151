i18n.gettext('loadgate', preset: 'glib', args: ['--add-location=file'])

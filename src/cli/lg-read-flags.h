/* The read settings as flags, for every command that reads extracts. */
#pragma once

#include "lg-cli.h"
#include "model/sources/lg-source.h"
#include "read/lg-extract.h"

typedef struct
{
  LgReadSettings *settings; /* complete after lg_read_flags_finish() */
  char *widths;
  char *header_row;
  char *header_rows;
  char *skip_rows;
  char *footer_rows;
  gboolean verbatim;
} LgReadFlags;

void lg_read_flags_add (LgReadFlags *flags, LgCli *cli);
gboolean lg_read_flags_finish (LgReadFlags *flags, GError **error);
void lg_read_flags_clear (LgReadFlags *flags);

/* Opens @path, or its @member (nullable) if it is a zip of several files. */
LgExtract *lg_cli_open_extract (LgCli *cli, const char *path, const char *member,
                                gboolean is_preview, GError **error);

#define LG_MEMBER_ENTRY(variable)                                                                  \
  {                                                                                                \
    "member", 0, 0, G_OPTION_ARG_STRING, (variable),                                               \
        N_ ("The file to read from a zip of several"), N_ ("NAME")                                 \
  }

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LgReadFlags, lg_read_flags_clear)

/* What the commands that take a first look at a file share. */
#pragma once

#include "exchange/suggest/inspect/lg-inspection.h"
#include "lg-cli.h"

/* Each oddity keeps this many of its rows. */
#define LG_CLI_ODDITY_ROWS 20

/* Shows progress, and prints what was worked out while reading. */
LgInspection *lg_cli_inspect (LgCli *cli, LgExtract *extract, const LgReadSettings *settings,
                              guint n_threads, GError **error);

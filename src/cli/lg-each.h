/* `check --each`: one result for each of many files. */
#pragma once

#include "lg-job-flags.h"

/* The arguments after the first are files and folders. @flags has its rules. */
LgExit lg_cli_check_each (LgCli *cli, LgJobFlags *flags, GError **error);

/* The commands, a file each. main.c lists them. */
#pragma once

#include "lg-cli.h"

LgExit lg_command_answer (LgCli *cli, GError **error);
LgExit lg_command_audit (LgCli *cli, GError **error);
LgExit lg_command_bind (LgCli *cli, GError **error);
LgExit lg_command_check (LgCli *cli, GError **error);
LgExit lg_command_commit (LgCli *cli, GError **error);
LgExit lg_command_compact (LgCli *cli, GError **error);
LgExit lg_command_compile (LgCli *cli, GError **error);
LgExit lg_command_copy (LgCli *cli, GError **error);
LgExit lg_command_diff (LgCli *cli, GError **error);
LgExit lg_command_export (LgCli *cli, GError **error);
LgExit lg_command_history (LgCli *cli, GError **error);
LgExit lg_command_import (LgCli *cli, GError **error);
LgExit lg_command_init (LgCli *cli, GError **error);
LgExit lg_command_jobs (LgCli *cli, GError **error);
LgExit lg_command_profile (LgCli *cli, GError **error);
LgExit lg_command_read (LgCli *cli, GError **error);
LgExit lg_command_report (LgCli *cli, GError **error);
LgExit lg_command_run (LgCli *cli, GError **error);
LgExit lg_command_serve (LgCli *cli, GError **error); /* in api/, if that is built */
LgExit lg_command_sql (LgCli *cli, GError **error);
LgExit lg_command_suggest (LgCli *cli, GError **error);
LgExit lg_command_undo (LgCli *cli, GError **error);
LgExit lg_command_validate (LgCli *cli, GError **error);

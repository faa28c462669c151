/* A job's result on standard output. */
#pragma once

#include "lg-cli.h"
#include "print/lg-terminal.h"

/* As JSON or for people, as the command line asks. */
void lg_result_print (const LgCli *cli, const LgResult *result);

LgStyle lg_status_get_style (LgStatus status);

#pragma once

#include "value/lg-arena.h"

/* A PostgreSQL query in brackets, without the semicolons and comments that end it. */
const char *lg_write_subquery (const char *query, LgArena *arena);

/* The example's extracts. They are made up by a seeded generator, so they are always the same. */
#pragma once

#include <glib.h>

#define LG_EXAMPLE_N_PROVIDERS 2000
#define LG_EXAMPLE_N_NEW_PROVIDERS 48
#define LG_EXAMPLE_N_OPEN_ORGANISATIONS 57

#define lg_example_pick(dice, words) ((words)[g_rand_int_range ((dice), 0, G_N_ELEMENTS (words))])

/* Monday's extracts are stored; Tuesday's bring additions, updates and faults. */
typedef enum
{
  LG_EXAMPLE_MONDAY,
  LG_EXAMPLE_TUESDAY,
} LgExampleDay;

/* Returns: (transfer full): the id of the provider with this index, from 0. */
char *lg_example_dup_provider_id (guint index);

/* Each appends a whole CSV file. */
void lg_example_write_providers (GString *csv, LgExampleDay day);
void lg_example_write_board_feed (GString *csv, LgExampleDay day);
void lg_example_write_organisations (GString *csv, LgExampleDay day);
void lg_example_write_departments (GString *csv, LgExampleDay day);
void lg_example_write_addresses (GString *csv, LgExampleDay day);
void lg_example_write_leavers (GString *csv, LgExampleDay day);

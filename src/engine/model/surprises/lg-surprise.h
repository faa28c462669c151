/* A way in which an extract is unlike the earlier ones. It has all that a chart or a remedy needs,
 * so one from a recorded job is as good as one from a job that has just run. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/lg-table.h"

typedef enum
{
  LG_UNIT_NUMBER,
  LG_UNIT_SHARE, /* from 0 to 1 */
  LG_UNIT_DATE,  /* days since 1970 */
  LG_UNIT_HOUR,  /* of the day, in UTC */
} LgUnit;

typedef struct
{
  char *label; /* its file's name, or else its day */
  gint64 job;  /* 0 for an old file */
  double value;
} LgPastFigure;

typedef struct
{
  char *kind;    /* one of lg_surprise_list_kinds() */
  char *column;  /* NULL if it is about the whole extract */
  char *message; /* whole sentences, with the likely cause */
  char *check;   /* the code of the check that lists it as a finding, or NULL */
  GStrv others;  /* further columns with the same cause; never NULL */
  GStrv values;  /* those that it names, such as the new ones; never NULL */
  GStrv known;   /* beside new values: all that came before; never NULL */

  /* For a chart. */
  char *figure; /* its title: "Share of empty cells" */
  LgUnit unit;
  GArray *past; /* LgPastFigure, oldest first; never empty */
  double now;
  double low, high; /* of the past */

  double least, most; /* the sizes, lengths or dates of earlier cells; else both 0 */
  gboolean has_rows;  /* lg_job_list_surprise_rows() has some to show */
} LgSurprise;

LgSurprise *lg_surprise_new (const char *kind, const char *column);
void lg_surprise_free (LgSurprise *surprise);
JsonNode *lg_surprise_to_json (const LgSurprise *surprise);

/* Returns: NULL unless @node is a surprise. */
LgSurprise *lg_surprise_from_json (JsonNode *node);

/* Returns: (transfer full): the name of every kind. */
GStrv lg_surprise_list_kinds (void);

/* Returns: (transfer full): @value as the sentences spell it: "12%", "412,000", "2024-01-31". */
char *lg_unit_format (LgUnit unit, double value);

/* The rest edits @table, which is of a copy of the configuration that the caller then saves. */

/* Silences the surprise's columns, or else its kind. Whether others stop the job stays as it is. */
void lg_table_mute_surprise (LgTable *table, const LgSurprise *surprise);
gboolean lg_table_mutes_surprise (const LgTable *table, const LgSurprise *surprise);

/* Whether any surprise that is not muted fails the job. */
void lg_table_set_surprises_stop (LgTable *table, gboolean stop);
gboolean lg_table_get_surprises_stop (const LgTable *table);

/* Each returns (transfer full) what would catch the same fault from now on, with a code that is
 * free in @table; or NULL. A surprise has a rule, or a check, or neither. Add it to the table's
 * list, or open it in the editor. */
LgRule *lg_surprise_make_rule (const LgSurprise *surprise, const LgTable *table);
LgCheck *lg_surprise_make_check (const LgSurprise *surprise, const LgTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgSurprise, lg_surprise_free)

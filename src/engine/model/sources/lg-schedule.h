/* When a source is extracted. */
#pragma once

#include "model/lg-record.h"

typedef enum
{
  LG_EVERY_NEVER,
  LG_EVERY_HOUR,
  LG_EVERY_DAY,
  LG_EVERY_WEEKDAY, /* Monday to Friday */
  LG_EVERY_WEEK,
  LG_EVERY_MONTH,
} LgEvery;

extern const LgChoice lg_periods[];  /* of LgEvery */
extern const LgChoice lg_weekdays[]; /* from Monday */

typedef struct
{
  LgEvery every;
  char *at;        /* HH:MM; NULL: midnight. Only its minutes count in an hourly schedule. */
  int weekday;     /* of a weekly one, from 0 for Monday */
  int day;         /* of a monthly one, from 1; a shorter month uses its last */
  char *time_zone; /* NULL: UTC */
} LgSchedule;

LG_DECLARE_RECORD (LgSchedule, lg_schedule)

gboolean lg_schedule_validate (const LgSchedule *schedule, GError **error);

/* Returns: the latest of its times that is not after @now; 0 if it has none.
 * Times are in microseconds since 1970. */
gint64 lg_schedule_find_latest (const LgSchedule *schedule, gint64 now);

/* Returns: the first of its times that is after @now; 0 if it has none. */
gint64 lg_schedule_find_next (const LgSchedule *schedule, gint64 now);

/* Returns: (transfer full): "Every Monday at 06:30 (Europe/Berlin)". */
char *lg_schedule_describe (const LgSchedule *schedule);

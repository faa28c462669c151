/* The rows of the column dialog that say how dates and times are written. */
#pragma once

#include "forms/lg-form.h"

typedef struct
{
  LgColumn *column;
  int spelling; /* these two are places in lists of choices */
  int century;
  char *format; /* these two are what was typed, for the choices that ask for it */
  char *year;
} LgColumnDates;

void lg_column_dates_init (LgColumnDates *dates, LgColumn *column);
void lg_column_dates_clear (LgColumnDates *dates);

/* Adds the rows that the column's type has, if any. */
void lg_column_dates_build (LgColumnDates *dates, LgForm *form);

/* Writes them to the column, and takes from it what its type no longer has. */
void lg_column_dates_apply (const LgColumnDates *dates);

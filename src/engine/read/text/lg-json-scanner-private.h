/* Splits one line of JSON into keys and values. JSON-GLib is not used, because it rounds long
 * numbers and allocates for every value. */
#pragma once

#include "value/lg-arena.h"

typedef struct
{
  LgCell key;
  LgCell value; /* an array or an object is its text as written */
} LgJsonMember;

typedef struct
{
  LgArena *arena;
  LgJsonMember *members;
  guint max_members; /* further ones are counted, but not kept */
  guint n_members;
  gboolean has_unicode_escape; /* only ever set */
} LgJsonObject;

/* @line is followed by a line end. Returns: whether it is exactly one object. */
gboolean lg_json_scan_object (LgCell line, LgJsonObject *object);

/* The banner that gives a verdict in a sentence, with a colour and an icon. In a template, its
 * children become buttons at its end. */
#pragma once

#include <adwaita.h>

#include "model/lg-result.h"

#define LG_TYPE_VERDICT (lg_verdict_get_type ())
G_DECLARE_FINAL_TYPE (LgVerdict, lg_verdict, LG, VERDICT, GtkBox)

typedef enum
{
  LG_TONE_NEUTRAL,
  LG_TONE_GOOD,
  LG_TONE_WARNING,
  LG_TONE_BAD,
} LgTone;

/* The result's verdict, over a line each for its reason, its override and its changes. */
void lg_verdict_set_result (LgVerdict *self, const LgResult *result);

/* For a page that has the counts elsewhere. It holds until the next verdict is set. */
void lg_verdict_leave_out_changes (LgVerdict *self);

/* @detail may be NULL. */
void lg_verdict_set_text (LgVerdict *self, LgTone tone, const char *title, const char *detail);

/* Adds @note (nullable) as a quiet last line, until the next verdict is set. */
void lg_verdict_set_note (LgVerdict *self, const char *note);

LgTone lg_tone_for_result (const LgResult *result);
LgTone lg_tone_for_status (LgStatus status);
const char *lg_tone_get_icon_name (LgTone tone);
const char *lg_tone_get_css_class (LgTone tone); /* one of libadwaita's, which colours text */

/* Returns: (transfer floating): the tone's icon in its colour. */
GtkWidget *lg_tone_icon_new (LgTone tone);

/* Returns: (transfer floating): red only for what costs at least the row. */
GtkWidget *lg_impact_icon_new (LgImpact impact);

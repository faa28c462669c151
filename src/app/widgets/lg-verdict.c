#include "widgets/lg-verdict.h"

#include "core/lg-page.h"
#include "model/results/lg-verdict.h"
#include "widgets/lg-basics.h"
#include "widgets/lg-setting-words.h"

#define PARAGRAPH_GAP 6

struct _LgVerdict
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *detail;
  GtkLabel *override;
  GtkLabel *changes;
  GtkLabel *note;
};

static const struct
{
  const char *icon_name;
  const char *text_class;
  const char *banner_class;
} tones[] = {
  [LG_TONE_NEUTRAL] = { "dialog-information-symbolic", "accent", "neutral" },
  [LG_TONE_GOOD] = { "emblem-ok-symbolic", "success", "good" },
  [LG_TONE_WARNING] = { "dialog-warning-symbolic", "warning", "doubtful" },
  [LG_TONE_BAD] = { "dialog-error-symbolic", "error", "bad" },
};

G_DEFINE_FINAL_TYPE (LgVerdict, lg_verdict, GTK_TYPE_BOX)

LgTone
lg_tone_for_status (LgStatus status)
{
  if (status == LG_STATUS_PASSED)
    return LG_TONE_GOOD;
  return status == LG_STATUS_FAILED ? LG_TONE_BAD : LG_TONE_WARNING;
}

LgTone
lg_tone_for_result (const LgResult *result)
{
  return lg_tone_for_status (lg_result_get_shown_status (result));
}

const char *
lg_tone_get_icon_name (LgTone tone)
{
  return tones[tone].icon_name;
}

const char *
lg_tone_get_css_class (LgTone tone)
{
  return tones[tone].text_class;
}

GtkWidget *
lg_tone_icon_new (LgTone tone)
{
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", lg_tone_get_icon_name (tone),
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (icon, lg_tone_get_css_class (tone));
  return icon;
}

GtkWidget *
lg_impact_icon_new (LgImpact impact)
{
  GtkWidget *icon =
      lg_tone_icon_new (impact <= LG_IMPACT_REMOVE_VALUE ? LG_TONE_WARNING : LG_TONE_BAD);

  if (impact == LG_IMPACT_REMOVE_VALUE)
    gtk_image_set_from_icon_name (GTK_IMAGE (icon), "edit-clear-symbolic");
  return icon;
}

/* A line without @text (nullable) takes no room. */
static void
show_line (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && *text != '\0');
}

void
lg_verdict_set_note (LgVerdict *self, const char *note)
{
  show_line (self->note, note);
}

void
lg_verdict_set_text (LgVerdict *self, LgTone tone, const char *title, const char *detail)
{
  g_autofree char *reworded = lg_message_reword (detail != NULL ? detail : "");

  for (gsize i = 0; i < G_N_ELEMENTS (tones); i++)
    gtk_widget_remove_css_class (GTK_WIDGET (self), tones[i].banner_class);
  gtk_widget_add_css_class (GTK_WIDGET (self), tones[tone].banner_class);
  gtk_image_set_from_icon_name (self->icon, tones[tone].icon_name);
  gtk_label_set_text (self->title, title);
  show_line (self->detail, reworded);
  show_line (self->override, NULL);
  show_line (self->changes, NULL);
  show_line (self->note, NULL);
}

void
lg_verdict_set_result (LgVerdict *self, const LgResult *result)
{
  g_auto (LgVerdictParts) parts = lg_result_word_verdict (result);

  lg_verdict_set_text (self, lg_tone_for_result (result), parts.headline, parts.reason);
  show_line (self->override, parts.override);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->override), parts.override);
  show_line (self->changes, parts.changes);
  gtk_widget_set_margin_top (GTK_WIDGET (self->changes), parts.reason != NULL ? PARAGRAPH_GAP : 0);
}

void
lg_verdict_leave_out_changes (LgVerdict *self)
{
  show_line (self->changes, NULL);
}

static void
lg_verdict_class_init (LgVerdictClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_template_dispose;
  gtk_widget_class_set_css_name (widget_class, "verdict");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/widgets/lg-verdict.ui");
  gtk_widget_class_bind_template_child (widget_class, LgVerdict, icon);
  gtk_widget_class_bind_template_child (widget_class, LgVerdict, title);
  gtk_widget_class_bind_template_child (widget_class, LgVerdict, detail);
  gtk_widget_class_bind_template_child (widget_class, LgVerdict, override);
  gtk_widget_class_bind_template_child (widget_class, LgVerdict, changes);
  gtk_widget_class_bind_template_child (widget_class, LgVerdict, note);
}

static void
lg_verdict_init (LgVerdict *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

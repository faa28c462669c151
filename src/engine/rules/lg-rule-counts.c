#include "rules/lg-rule-counts.h"

#include <glib/gi18n-lib.h>

#include "rules/lg-plan-private.h"

gboolean
lg_plan_counts_step (const LgPlan *plan, const LgStepInfo *info)
{
  const LgStep *step = (const LgStep *) info;

  G_STATIC_ASSERT (G_STRUCT_OFFSET (LgStep, info) == 0);

  /* A reference has a second step, and a table of only keys has no value to clear. */
  if (step->kind == LG_STEP_PARENT_REJECTED
      || (lg_step_counts_cleared (step) && plan->key->len == plan->n_columns))
    return FALSE;
  return !info->built_in || info->category > LG_CATEGORY_RULE;
}

void
lg_rule_counts_add (LgRuleCounts *counts, LgCategory category, gboolean enabled)
{
  counts->n[category]++;
  counts->n_off += !enabled;
}

G_GNUC_PRINTF (3, 4)
static void
append_if (gboolean applies, GString *text, const char *format, ...)
{
  va_list arguments;

  if (!applies)
    return;
  va_start (arguments, format);
  g_string_append_vprintf (g_string_append (text, text->len > 0 ? " · " : ""), format, arguments);
  va_end (arguments);
}

char *
lg_rule_counts_describe (const LgRuleCounts *counts)
{
  GString *text = g_string_new (NULL);
  guint n = counts->n[LG_CATEGORY_CONSTRAINT];

  append_if (n > 0, text,
             g_dngettext (GETTEXT_PACKAGE, "%u column constraint", "%u column constraints", n), n);
  n = counts->n[LG_CATEGORY_RULE];
  append_if (n > 0, text, g_dngettext (GETTEXT_PACKAGE, "%u rule", "%u rules", n), n);
  n = counts->n[LG_CATEGORY_CHECK];
  append_if (n > 0, text, g_dngettext (GETTEXT_PACKAGE, "%u file rule", "%u file rules", n), n);
  n = counts->n[LG_CATEGORY_GUARD];
  append_if (n > 0, text, g_dngettext (GETTEXT_PACKAGE, "%u guard", "%u guards", n), n);
  n = counts->n_off;
  append_if (n > 0, text,
             g_dngettext (GETTEXT_PACKAGE, "%u is switched off", "%u are switched off", n), n);
  return g_string_free (text, text->len == 0);
}

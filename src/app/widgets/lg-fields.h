/* Properties that are plain fields of their object, for templates to bind to. Read one directly,
 * and write it with g_object_set(), which notifies only of a change. */
#pragma once

#include <glib-object.h>

/* Makes @field of a final class the property of that name, with dashes for underscores. @type is
 * boolean, string, a boxed type or an object's; the value starts as zero.
 *
 * This supplies the class's get_property(), set_property() and finalize(), which frees the fields.
 * The class frees all else in dispose(). */
#define lg_class_add_field(klass, TypeName, field, type)                                           \
  lg_class_add_field_full (G_OBJECT_CLASS (klass), #field, type, G_STRUCT_OFFSET (TypeName, field))

void lg_class_add_field_full (GObjectClass *klass, const char *name, GType type, guint offset);

/* For a template's closures, once the class has bound them as callbacks. */
gboolean lg_has_text (gpointer self, const char *text);
gboolean lg_is (gpointer self, const char *state, const char *wanted);
gboolean lg_is_not (gpointer self, const char *state, const char *unwanted);

#include "lg-probe-widgets.h"

#include <gdk/x11/gdkx.h>

static GPtrArray *numbered;

static void
forget_widget (gpointer number, GObject *widget)
{
  numbered->pdata[GPOINTER_TO_UINT (number) - 1] = NULL;
}

guint
lg_probe_get_number (GtkWidget *widget)
{
  gpointer number;

  if (widget == NULL)
    return 0;
  if (numbered == NULL)
    numbered = g_ptr_array_new ();
  number = g_object_get_data (G_OBJECT (widget), "lg-probe-number");
  if (number == NULL)
    {
      g_ptr_array_add (numbered, widget);
      number = GUINT_TO_POINTER (numbered->len);
      g_object_set_data (G_OBJECT (widget), "lg-probe-number", number);
      g_object_weak_ref (G_OBJECT (widget), forget_widget, number);
    }
  return GPOINTER_TO_UINT (number);
}

GtkWidget *
lg_probe_find_widget (guint number)
{
  return number > 0 && number <= numbered->len ? g_ptr_array_index (numbered, number - 1) : NULL;
}

gboolean
lg_probe_is_presented (GtkWidget *widget)
{
  GtkAccessibleRole role = gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (widget));

  return gtk_widget_get_mapped (widget) && role != GTK_ACCESSIBLE_ROLE_NONE
         && role != GTK_ACCESSIBLE_ROLE_PRESENTATION;
}

const char *
lg_probe_get_role (GtkWidget *widget)
{
  static GEnumClass *roles;

  if (roles == NULL)
    roles = g_type_class_ref (GTK_TYPE_ACCESSIBLE_ROLE);
  return g_enum_get_value (roles, gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (widget)))
      ->value_nick;
}

/* GTK has no getters for these, but its checks print the real value when it is not the expected. */
static char *
dup_label (GtkAccessible *accessible)
{
  if (!gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return NULL;
  return gtk_test_accessible_check_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "");
}

static char *
dup_label_of_labeller (GtkAccessible *accessible)
{
  g_autofree char *labellers = NULL;
  gpointer first = NULL;

  if (!gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY))
    return NULL;
  labellers = gtk_test_accessible_check_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                                  accessible, NULL);
  /* The list is printed as "GtkLabel<0x…>". */
  if (labellers == NULL || sscanf (labellers, "%*[^<]<%p>", &first) != 1)
    return NULL;
  /* On new GTK the label of a menu item is not accessible itself, and has only its text. */
  return GTK_IS_LABEL (first) ? g_strdup (gtk_label_get_text (first)) : dup_label (first);
}

static gboolean
is_mnemonic (GtkWidget *widget, const char *name)
{
  g_autofree char *label = NULL;
  gboolean is_underlined = FALSE;

  if (GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget))
    g_object_get (widget, "label", &label, "use-underline", &is_underlined, NULL);
  return is_underlined && g_strcmp0 (name, label) == 0;
}

char *
lg_probe_dup_name (GtkWidget *widget)
{
  char *name = dup_label (GTK_ACCESSIBLE (widget));
  char *underline = name != NULL ? strchr (name, '_') : NULL;

  if (underline != NULL && is_mnemonic (widget, name))
    memmove (underline, underline + 1, strlen (underline));
  if (name == NULL)
    name = dup_label_of_labeller (GTK_ACCESSIBLE (widget));
  if (name == NULL)
    name = g_strdup (gtk_widget_get_tooltip_text (widget));
  return name != NULL ? name : g_strdup (G_OBJECT_TYPE_NAME (widget));
}

static gboolean
has_state (GtkWidget *widget, GtkAccessibleState state)
{
  g_autofree char *other = NULL;

  if (!gtk_test_accessible_has_state (GTK_ACCESSIBLE (widget), state))
    return FALSE;
  other = gtk_test_accessible_check_state (GTK_ACCESSIBLE (widget), state, TRUE);
  return other == NULL;
}

static gboolean
has_focus (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  gboolean delegates =
      GTK_IS_EDITABLE (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_DROP_DOWN (widget);

  return focus == widget || (focus != NULL && delegates && gtk_widget_is_ancestor (focus, widget));
}

char *
lg_probe_dup_states (GtkWidget *widget)
{
  gboolean takes_drop = (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_DROP_ACTIVE) != 0;

  return g_strconcat (
      gtk_widget_get_mapped (widget) ? " visible" : "", takes_drop ? " takes-drop" : "",
      gtk_widget_is_sensitive (widget) ? " sensitive" : "", has_focus (widget) ? " focused" : "",
      has_state (widget, GTK_ACCESSIBLE_STATE_CHECKED) ? " checked" : "",
      has_state (widget, GTK_ACCESSIBLE_STATE_PRESSED) ? " pressed" : "",
      has_state (widget, GTK_ACCESSIBLE_STATE_SELECTED) ? " selected" : "",
      has_state (widget, GTK_ACCESSIBLE_STATE_EXPANDED) ? " expanded" : "", NULL);
}

char *
lg_probe_dup_text (GtkWidget *widget)
{
  char *text = NULL;

  if (GTK_IS_TEXT_VIEW (widget))
    g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), "text", &text, NULL);
  else if (GTK_IS_EDITABLE (widget))
    text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (widget)));
  return text != NULL ? text : lg_probe_dup_name (widget);
}

void
lg_probe_set_text (GtkWidget *widget, const char *text)
{
  if (GTK_IS_TEXT_VIEW (widget))
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), text, -1);
  else
    gtk_editable_set_text (GTK_EDITABLE (widget), text);
}

graphene_rect_t
lg_probe_get_bounds (GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  Display *display = gdk_x11_display_get_xdisplay (gtk_widget_get_display (widget));
  graphene_rect_t bounds;
  double inset_x, inset_y;
  int left, top;
  Window child;

  if (!gtk_widget_get_mapped (widget)
      || !gtk_widget_compute_bounds (widget, GTK_WIDGET (native), &bounds))
    return GRAPHENE_RECT_INIT (0, 0, 0, 0);
  gtk_native_get_surface_transform (native, &inset_x, &inset_y);
  XTranslateCoordinates (display, gdk_x11_surface_get_xid (gtk_native_get_surface (native)),
                         DefaultRootWindow (display), (int) inset_x, (int) inset_y, &left, &top,
                         &child);
  graphene_rect_offset (&bounds, (float) left, (float) top);
  return bounds;
}

/* A grid's pinned columns hide what is scrolled beneath them. */
static int
get_covered_width (GtkWidget *scroller)
{
  GtkWidget *parent = gtk_widget_get_parent (scroller);
  int width = 0;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (parent), "covered-width") != NULL)
    g_object_get (parent, "covered-width", &width, NULL);
  return width;
}

static gboolean
scroll_to (GtkAdjustment *adjustment, double offset, int size)
{
  double before = gtk_adjustment_get_value (adjustment);
  /* An overlay scroll bar takes the clicks near an edge. */
  double margin = MIN (16, size / 4);

  if (offset < margin || offset > size - margin)
    gtk_adjustment_set_value (adjustment, before + offset - size / 2.0);
  return ABS (gtk_adjustment_get_value (adjustment) - before) >= 1;
}

gboolean
lg_probe_reveal (GtkWidget *widget, float x, float y)
{
  for (GtkWidget *view = widget; view != NULL && !GTK_IS_NATIVE (view);
       view = gtk_widget_get_parent (view))
    {
      graphene_rect_t box;

      if (view != widget && GTK_IS_SCROLLED_WINDOW (view)
          && gtk_widget_compute_bounds (widget, view, &box)
          && (scroll_to (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (view)),
                         box.origin.y + box.size.height * y, gtk_widget_get_height (view))
              || scroll_to (gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (view)),
                            box.origin.x + box.size.width * x - get_covered_width (view),
                            gtk_widget_get_width (view) - get_covered_width (view))))
        return TRUE;
    }
  return FALSE;
}

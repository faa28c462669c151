#include "pages/editor/lg-split.h"

#define LEAST_UPPER_HEIGHT 150
#define MOST_UPPER_PERCENT 55

struct _LgSplit
{
  GtkWidget parent_instance;

  GtkPaned *paned;
  guint fit_source;
  gboolean is_placing; /* so a move of the line is not the user's */
  gboolean was_dragged;
};

G_DEFINE_FINAL_TYPE (LgSplit, lg_split, GTK_TYPE_WIDGET)

/* A paned looks only at its children's least sizes, and cannot be moved while it is laid out. */
static gboolean
fit (gpointer data)
{
  LgSplit *self = data;
  int most = gtk_widget_get_height (GTK_WIDGET (self)) * MOST_UPPER_PERCENT / 100;
  int least, furthest, wanted;

  self->fit_source = 0;
  gtk_widget_measure (gtk_paned_get_start_child (self->paned), GTK_ORIENTATION_VERTICAL,
                      gtk_widget_get_width (GTK_WIDGET (self)), NULL, &wanted, NULL, NULL);
  g_object_get (self->paned, "min-position", &least, "max-position", &furthest, NULL);
  wanted = MAX (least, MIN (wanted, MIN (most, furthest)));
  self->is_placing = TRUE;
  if (!self->was_dragged && wanted != gtk_paned_get_position (self->paned))
    gtk_paned_set_position (self->paned, wanted);
  self->is_placing = FALSE;
  return G_SOURCE_REMOVE;
}

static void
on_line_moved (LgSplit *self)
{
  self->was_dragged |= !self->is_placing;
}

void
lg_split_reset (LgSplit *self)
{
  self->was_dragged = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

LgSplit *
lg_split_new (GtkWidget *upper, GtkWidget *lower)
{
  LgSplit *self = g_object_new (LG_TYPE_SPLIT, NULL);

  gtk_widget_set_size_request (upper, -1, LEAST_UPPER_HEIGHT);
  self->paned = g_object_new (GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL,
                              "start-child", upper, "end-child", lower, "shrink-start-child", FALSE,
                              "shrink-end-child", FALSE, "resize-start-child", FALSE, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->paned), GTK_WIDGET (self));
  g_signal_connect_swapped (self->paned, "notify::position", G_CALLBACK (on_line_moved), self);
  return self;
}

static GtkSizeRequestMode
lg_split_get_request_mode (GtkWidget *widget)
{
  return gtk_widget_get_request_mode (GTK_WIDGET (LG_SPLIT (widget)->paned));
}

static void
lg_split_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (GTK_WIDGET (LG_SPLIT (widget)->paned), orientation, for_size, minimum,
                      natural, NULL, NULL);
}

static void
lg_split_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LgSplit *self = LG_SPLIT (widget);

  self->is_placing = TRUE;
  gtk_widget_allocate (GTK_WIDGET (self->paned), width, height, -1, NULL);
  self->is_placing = FALSE;
  if (self->fit_source == 0)
    self->fit_source = g_idle_add_full (G_PRIORITY_HIGH, fit, self, NULL);
}

static void
lg_split_dispose (GObject *object)
{
  LgSplit *self = LG_SPLIT (object);

  g_clear_handle_id (&self->fit_source, g_source_remove);
  if (self->paned != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->paned)));
  G_OBJECT_CLASS (lg_split_parent_class)->dispose (object);
}

static void
lg_split_class_init (LgSplitClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_split_dispose;
  widget_class->get_request_mode = lg_split_get_request_mode;
  widget_class->measure = lg_split_measure;
  widget_class->size_allocate = lg_split_size_allocate;
}

static void
lg_split_init (LgSplit *self)
{
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
}

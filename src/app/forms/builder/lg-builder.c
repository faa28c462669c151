#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/lg-page.h"
#include "forms/builder/lg-builder-parts.h"
#include "forms/lg-form.h"
#include "widgets/lg-basics.h"

#define REVEAL_MARGIN 12

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LgBuilder, lg_builder, ADW_TYPE_BIN)

/* A term keeps its card from @old_cards, with whatever is being typed in it. */
static GtkWidget *
build_card (LgBuilder *self, LgCondition *node, GHashTable *old_cards)
{
  LgCard *card = lg_condition_is_group (node) ? NULL : g_hash_table_lookup (old_cards, node);

  if (card != NULL)
    gtk_box_remove (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (card))), GTK_WIDGET (card));
  else
    card = lg_card_new (self, node);
  g_hash_table_insert (self->cards, node, g_object_ref_sink (card));
  for (guint i = 0; i < node->children->len; i++)
    gtk_box_append (lg_card_get_body (card),
                    build_card (self, node->children->pdata[i], old_cards));
  lg_card_refresh (card);
  return GTK_WIDGET (card);
}

static GHashTable *
cards_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
}

/* A new card has no place to scroll to until a frame has been drawn. */
static gboolean
reveal_card (GtkWidget *card, GdkFrameClock *clock, gpointer data)
{
  LgBuilder *self = data;
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  graphene_rect_t box;

  if (gtk_widget_get_height (card) == 0)
    return G_SOURCE_CONTINUE;
  if (gtk_widget_compute_bounds (card, GTK_WIDGET (self->canvas), &box))
    gtk_adjustment_clamp_page (scroll, box.origin.y,
                               box.origin.y + box.size.height + 2 * REVEAL_MARGIN);
  return G_SOURCE_REMOVE;
}

/* A scrolled window asks for the height of its child at any width, at which no term wraps. */
static gboolean
fit_canvas (gpointer data)
{
  LgBuilder *self = data;
  GtkWidget *canvas = GTK_WIDGET (self->canvas);
  int width = gtk_widget_get_width (GTK_WIDGET (self->scroller));
  int least_width, height;

  self->fit_source = 0;
  gtk_widget_set_size_request (canvas, -1, -1);
  gtk_widget_measure (canvas, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure (canvas, GTK_ORIENTATION_VERTICAL, width >= least_width ? width : -1, &height,
                      NULL, NULL, NULL);
  gtk_widget_set_size_request (canvas, -1, height);
  return G_SOURCE_REMOVE;
}

static void
queue_fit (LgBuilder *self)
{
  if (self->fit_source == 0 && self->root != NULL)
    self->fit_source = g_idle_add_full (G_PRIORITY_HIGH, fit_canvas, self, NULL);
}

static gboolean
rebuild (gpointer data)
{
  LgBuilder *self = data;
  g_autoptr (GHashTable) old_cards = g_steal_pointer (&self->cards);
  LgCard *card;

  self->rebuild_source = 0;
  lg_release_focus (GTK_WIDGET (self->canvas));
  self->cards = cards_new ();
  adw_bin_set_child (self->canvas, build_card (self, self->root, old_cards));
  g_hash_table_remove_all (old_cards);
  g_ptr_array_set_size (self->removed, 0);
  lg_builder_set_current (self, self->current);
  queue_fit (self);

  card = g_hash_table_lookup (self->cards, g_steal_pointer (&self->to_focus));
  if (card != NULL)
    {
      lg_set_scroll_to_focus (GTK_WIDGET (card), FALSE);
      if (self->focus_inside)
        lg_card_focus_inside (card);
      else
        gtk_widget_grab_focus (GTK_WIDGET (card));
      lg_set_scroll_to_focus (GTK_WIDGET (card), TRUE);
      gtk_widget_add_tick_callback (GTK_WIDGET (card), reveal_card, self, NULL);
    }
  return G_SOURCE_REMOVE;
}

static gboolean
rebuild_and_tell (gpointer self)
{
  rebuild (self);
  g_signal_emit (self, changed_signal, 0, NULL);
  return G_SOURCE_REMOVE;
}

/* The control that asked for the change is still handling its event, so it goes a moment later. */
static void
queue_rebuild (LgBuilder *self, LgCondition *to_focus, gboolean inside)
{
  self->to_focus = to_focus;
  self->focus_inside = inside;
  if (self->rebuild_source == 0)
    self->rebuild_source = g_idle_add_full (G_PRIORITY_HIGH, rebuild_and_tell, self, NULL);
}

void
lg_builder_put (LgBuilder *self, LgCondition *node, LgPlace place)
{
  lg_tree_put (self->root, node, place);
  queue_rebuild (self, node, FALSE);
}

void
lg_builder_add (LgBuilder *self, const char *part, LgPlace place)
{
  g_autoptr (LgCondition) node = lg_tree_new_part (part, self->table, self->for_guard);

  if (!lg_tree_can_enter (self->root, node, place.group))
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }
  lg_tree_put (self->root, node, place);
  queue_rebuild (self, g_steal_pointer (&node), TRUE);
}

void
lg_builder_remove (LgBuilder *self, LgCondition *node)
{
  LgPlace place = lg_tree_find (self->root, node);
  GPtrArray *siblings = place.group->children;

  g_ptr_array_add (self->removed, g_ptr_array_steal_index (siblings, place.index));
  self->current = place.group;
  queue_rebuild (
      self, siblings->len > 0 ? siblings->pdata[MIN (place.index, siblings->len - 1)] : place.group,
      FALSE);
}

void
lg_builder_renew (LgBuilder *self, LgCondition *node)
{
  g_hash_table_remove (self->cards, node);
  queue_rebuild (self, node, TRUE);
}

void
lg_builder_edited (LgBuilder *self, LgCondition *node, gpointer typed_in)
{
  LgCard *card = g_hash_table_lookup (self->cards, node);

  if (card != NULL)
    lg_card_refresh (card);
  queue_fit (self);
  g_signal_emit (self, changed_signal, 0, typed_in);
}

void
lg_builder_set_current (LgBuilder *self, LgCondition *group)
{
  GtkWidget *card = g_hash_table_lookup (self->cards, self->current);

  if (card != NULL)
    gtk_widget_remove_css_class (card, "current");
  self->current = group;
  card = g_hash_table_lookup (self->cards, group);
  if (card != NULL)
    gtk_widget_add_css_class (card, "current");
}

static void
on_part_picked (LgBuilder *self, const char *part)
{
  lg_builder_add (self, part, (LgPlace){ self->current, self->current->children->len });
}

/* The innermost card with the focus in it says which group the palette adds to. */
static void
on_focus_moved (LgBuilder *self, GParamSpec *pspec, GtkRoot *root)
{
  GtkWidget *focus = gtk_root_get_focus (root);
  GtkWidget *card = focus != NULL ? gtk_widget_get_ancestor (focus, LG_TYPE_CARD) : NULL;
  LgCondition *node;

  if (card == NULL || self->rebuild_source != 0
      || !gtk_widget_is_ancestor (card, GTK_WIDGET (self)))
    return;
  node = lg_card_get_node (LG_CARD (card));
  lg_builder_set_current (
      self, lg_condition_is_group (node) ? node : lg_tree_find (self->root, node).group);
}

static void
clear (LgBuilder *self)
{
  g_clear_handle_id (&self->rebuild_source, g_source_remove);
  lg_drag_cancel (self->drag);
  lg_release_focus (GTK_WIDGET (self->canvas));
  adw_bin_set_child (self->canvas, NULL);
  g_hash_table_remove_all (self->cards);
  g_clear_pointer (&self->root, lg_condition_free);
  g_clear_object (&self->values);
  g_clear_handle_id (&self->fit_source, g_source_remove);
  self->to_focus = NULL;
}

void
lg_builder_show (LgBuilder *self, const LgTable *table, LgColumnValues *values,
                 const LgCondition *condition, gboolean for_guard)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->canvas)) != NULL;

  clear (self);
  if (table != self->table || for_guard != self->for_guard)
    lg_palette_fill (self->palette, table, for_guard);
  self->table = table;
  self->for_guard = for_guard;
  if (table == NULL)
    return;

  g_set_object (&self->values, values);
  self->had_no_root = condition != NULL && !lg_condition_is_group (condition);
  if (condition != NULL && !self->had_no_root)
    self->root = lg_condition_copy (condition);
  else
    self->root = lg_condition_new (LG_CONDITION_ALL);
  if (self->had_no_root)
    g_ptr_array_add (self->root->children, lg_condition_copy (condition));
  self->current = self->root;
  rebuild (self);
  if (had_focus)
    gtk_widget_grab_focus (adw_bin_get_child (self->canvas));
}

void
lg_builder_surround (LgBuilder *self, GtkWidget *content, AdwBin *canvas_place)
{
  g_autoptr (GtkWidget) scroller = g_object_ref (GTK_WIDGET (self->scroller));

  adw_bin_set_child (self->room, content);
  adw_bin_set_child (canvas_place, scroller);
}

void
lg_builder_show_palette (LgBuilder *self, gboolean shown)
{
  gtk_widget_set_visible (GTK_WIDGET (self->palette), shown);
}

static gboolean
is_lone_term (LgBuilder *self)
{
  const LgCondition *root = self->root;

  return self->had_no_root && root->kind == LG_CONDITION_ALL && root->children->len == 1
         && !lg_condition_is_group (root->children->pdata[0]);
}

LgCondition *
lg_builder_dup_condition (LgBuilder *self)
{
  if (self->root->kind == LG_CONDITION_ALL && self->root->children->len == 0)
    return NULL;
  return lg_condition_copy (is_lone_term (self) ? self->root->children->pdata[0] : self->root);
}

const char *
lg_builder_get_hint (LgBuilder *self)
{
  g_autoptr (GPtrArray) nodes = lg_tree_list (self->root);

  if (nodes->len == 1)
    return _ ("Drag a column from the list into the group, or click one.");
  for (guint i = 0; i < nodes->len; i++)
    {
      const LgCondition *node = nodes->pdata[i];
      LgCard *card = g_hash_table_lookup (self->cards, node);

      if (lg_condition_is_group (node) && node->children->len == 0)
        return _ ("Drag a column into the empty group, or remove that group.");
      if (card != NULL && lg_card_has_problem (card))
        return _ ("Finish the marked term.");
    }
  return NULL;
}

void
lg_builder_show_trace (LgBuilder *self, LgJob *job, const guint8 *truths)
{
  g_autoptr (GPtrArray) nodes = self->root != NULL ? lg_tree_list (self->root) : NULL;

  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    {
      LgCard *card = g_hash_table_lookup (self->cards, nodes->pdata[i]);
      guint traced = is_lone_term (self) ? 0 : i;
      gboolean is_known = job != NULL && traced < lg_job_get_n_traced_nodes (job);
      gint64 counts[LG_TRUE + 1];

      for (int truth = 0; is_known && truth <= LG_TRUE; truth++)
        counts[truth] = lg_job_count_truth (job, traced, (LgTruth) truth);
      if (card != NULL)
        lg_card_show_trace (card, is_known ? counts : NULL,
                            is_known && truths != NULL ? truths[traced] : -1);
    }
  queue_fit (self);
}

static void
lg_builder_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (lg_builder_parent_class)->root (widget);
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::focus-widget",
                            G_CALLBACK (on_focus_moved), widget);
}

static void
lg_builder_unroot (GtkWidget *widget)
{
  lg_drag_cancel (LG_BUILDER (widget)->drag);
  g_signal_handlers_disconnect_by_data (gtk_widget_get_root (widget), widget);
  GTK_WIDGET_CLASS (lg_builder_parent_class)->unroot (widget);
}

static void
lg_builder_dispose (GObject *object)
{
  LgBuilder *self = LG_BUILDER (object);

  if (self->canvas != NULL)
    clear (self);
  lg_template_dispose (object);
}

static void
lg_builder_finalize (GObject *object)
{
  LgBuilder *self = LG_BUILDER (object);

  lg_drag_free (self->drag);
  g_hash_table_unref (self->cards);
  g_ptr_array_unref (self->removed);
  G_OBJECT_CLASS (lg_builder_parent_class)->finalize (object);
}

static void
lg_builder_class_init (LgBuilderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lg_builder_dispose;
  G_OBJECT_CLASS (klass)->finalize = lg_builder_finalize;
  widget_class->root = lg_builder_root;
  widget_class->unroot = lg_builder_unroot;

  changed_signal = g_signal_new ("changed", LG_TYPE_BUILDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);

  g_type_ensure (LG_TYPE_PALETTE);
  gtk_widget_class_set_css_name (widget_class, "builder");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LG_RESOURCE_PATH "/forms/lg-builder.ui");
  gtk_widget_class_bind_template_child (widget_class, LgBuilder, palette);
  gtk_widget_class_bind_template_child (widget_class, LgBuilder, room);
  gtk_widget_class_bind_template_child (widget_class, LgBuilder, scroller);
  gtk_widget_class_bind_template_child (widget_class, LgBuilder, canvas);
  gtk_widget_class_bind_template_child (widget_class, LgBuilder, drag_layer);
  gtk_widget_class_bind_template_child (widget_class, LgBuilder, drop_line);
  gtk_widget_class_bind_template_child (widget_class, LgBuilder, ghost);
  gtk_widget_class_bind_template_callback (widget_class, on_part_picked);
}

static void
lg_builder_init (LgBuilder *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cards = cards_new ();
  self->removed = g_ptr_array_new_with_free_func ((GDestroyNotify) lg_condition_free);
  self->drag = lg_drag_new (self);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->scroller),
                           "notify::page-size", G_CALLBACK (queue_fit), self, G_CONNECT_SWAPPED);
}

#include "config.h"

#include "app/power/pc-power-hints.h"

#include "app/pc-message-box.h"

GtkWidget *
pc_power_hint_new (PcSession *session, const char *track_id)
{
  GPtrArray *hints = pc_session_get_dataset (session)->hints;

  for (guint i = 0; i < hints->len; i++)
    {
      const PcHint *hint = hints->pdata[i];

      if (g_strcmp0 (hint->topic, track_id) == 0)
        return pc_message_box_new (GTK_MESSAGE_INFO, hint->message, hint->command);
    }
  return NULL;
}

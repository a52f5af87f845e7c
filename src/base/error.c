#include "base/error.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[BLZ_MESSAGE_SIZE];

static pthread_mutex_t handler_lock = PTHREAD_MUTEX_INITIALIZER;
static blz_warning_handler *warning_handler;
static void *warning_context;

const char *blz_last_error(void)
{
    return last_error;
}

const char *blz_version(void)
{
    return BLZ_VERSION;
}

void blz_set_error(const char *format, ...)
{
    /* Formatted apart, because a message may quote the one before it. */
    char message[BLZ_MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error, message, strlen(message) + 1);
}

void blz_set_warning_handler(blz_warning_handler *handler, void *context)
{
    pthread_mutex_lock(&handler_lock);
    warning_handler = handler;
    warning_context = context;
    pthread_mutex_unlock(&handler_lock);
}

void blz_warn(const char *identifier, const char *format, ...)
{
    char message[BLZ_MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    pthread_mutex_lock(&handler_lock);
    blz_warning_handler *handler = warning_handler;
    void *context = warning_context;
    pthread_mutex_unlock(&handler_lock);
    if (handler)
        handler(context, identifier, message);
}

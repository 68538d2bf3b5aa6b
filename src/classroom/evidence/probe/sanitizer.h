/* What we use of AddressSanitizer. Some systems install its library without its headers. */

#include <stddef.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
size_t __sanitizer_get_current_allocated_bytes(void);
void __sanitizer_set_report_fd(void *descriptor);
void __sanitizer_set_death_callback(void (*)(void));
void __sanitizer_symbolize_pc(void *address, const char *format, char *text, size_t room);

void __asan_set_error_report_callback(void (*)(const char *report));
size_t __asan_get_alloc_stack(void *block, void **calls, size_t room, int *thread);
const char *__asan_locate_address(void *address, char *name, size_t room, void **start,
                                  size_t *size);

/* This belongs to the smaller sanitizer that checks each index and each division. */
void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);

/* To notice the use of a local variable after its function has returned, the sanitizer moves such
 * variables from the real stack to a "fake" one. */
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *stack, void *address, void **start, void **end);

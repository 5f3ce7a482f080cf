#include "platform/compiler/c_library.h"

#include <algorithm>

#include "platform/host/text/text.h"

namespace isovp::routines {

bool is_c_library_name(std::string_view name) {
    static const std::vector<std::string_view> stems = split(
        "abort arc4random asctime atan atan2 atexit bzero cabs calloc carg casin catan ceil cexp clearerr "
        "clock clog close copysign cos cosh csqrt div ecvt environ errno exit exp exp2 explicit_bzero expm1 "
        "fcvt fdopen fedisableexcept feenableexcept fegetexcept fegetround feholdexcept feraiseexcept "
        "fesetround fflush fgetc fgets fileno finite floor fmod fprintf fputc fputs fread free frexp fseek "
        "fseeko fstat ftell fwrite getc getchar getdelim getentropy getenv getpid gets gettimeofday getwc "
        "getwc_unlocked gmtime hcreate hdestroy hsearch hypot ilogb isinf isnan j0 j1 kill ldexp lgamma "
        "localtime log log10 log1p log2 lseek mallinfo malloc malloc_stats mbrtoc32 mbrtowc mbsnrtowcs "
        "memalign memchr memcmp memcpy memmem memmove mempcpy memset mkstemp mktemp nextafter nl_langinfo "
        "open pathconf pow printf putchar puts putwc putwc_unlocked raise random read realloc regcomp "
        "regexec regfree remainder remquo rint round sbrk scalbn setenv setvbuf signgam sigprocmask sin "
        "sincos sinh snprintf sprintf sqrt srandom sscanf stat stderr stdin stdout stpcpy stpncpy strcat "
        "strchr strcmp strcpy strdup strerror strlen strncasecmp strncmp strncpy strndup strnlen strnlen_s "
        "strnstr strrchr strsep strsignal strstr strtod strtof strtoimax strtol strtold strtoll strtoul "
        "strtoull strtoumax swprintf time times tolower tzname ungetc ungetwc unlink valloc vasnprintf "
        "vfprintf vfprintf_s vfscanf vfwprintf vfwscanf vprintf vsnprintf vsnprintf_s vsprintf vswprintf "
        "wcrtomb wctrans wctype wmemcpy write y0 y1",
        " ");
    for (const std::string_view family :
         {"_", "argz_", "envz_", "isw", "towc", "towl", "towu", "wcs", "xdr_"}) {
        if (starts_with(name, family)) return true;
    }
    // The variants for float and long double, and those that are reentrant or take a locale.
    static const std::vector<std::string_view> endings = {"", "f", "l", "_r", "f_r", "l_r", "_l"};
    return std::any_of(stems.begin(), stems.end(), [&](std::string_view stem) {
        return starts_with(name, stem) &&
               std::count(endings.begin(), endings.end(), name.substr(stem.size())) != 0;
    });
}

}  // namespace isovp::routines

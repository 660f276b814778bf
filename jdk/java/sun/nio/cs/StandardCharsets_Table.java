package sun.nio.cs;

import java.nio.charset.Charset;
import java.util.Map;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Makes charsets without reflection. */
@Patch
final class StandardCharsets_Table {
    @Alias
    static native String toLower(String name);

    @Alias
    native String canonicalize(String name);

    @Alias
    native Map<String, String> classMap();

    @Alias
    native Map<String, Charset> cache();

    @Replace
    Charset lookup(String name) {
        String key = canonicalize(toLower(name));
        Charset charset = cache().get(key);
        if (charset == null) {
            String className = classMap().get(key);
            charset = className == null ? null : instantiate(className);
            if (charset != null) {
                cache().put(key, charset);
            }
        }
        return charset;
    }

    /** The Unicode encodings, ASCII and Latin-1 are in the cache from the start. */
    private static Charset instantiate(String className) {
        return switch (className) {
            case "Big5" -> new Big5();
            case "Big5_HKSCS" -> new Big5_HKSCS();
            case "CESU_8" -> new CESU_8();
            case "EUC_CN" -> new EUC_CN();
            case "EUC_JP" -> new EUC_JP();
            case "EUC_JP_LINUX" -> new EUC_JP_LINUX();
            case "EUC_KR" -> new EUC_KR();
            case "EUC_TW" -> new EUC_TW();
            case "GB18030" -> new GB18030();
            case "GBK" -> new GBK();
            case "IBM437" -> new IBM437();
            case "IBM737" -> new IBM737();
            case "IBM775" -> new IBM775();
            case "IBM850" -> new IBM850();
            case "IBM852" -> new IBM852();
            case "IBM855" -> new IBM855();
            case "IBM857" -> new IBM857();
            case "IBM858" -> new IBM858();
            case "IBM862" -> new IBM862();
            case "IBM866" -> new IBM866();
            case "IBM874" -> new IBM874();
            case "ISO_8859_11" -> new ISO_8859_11();
            case "ISO_8859_13" -> new ISO_8859_13();
            case "ISO_8859_15" -> new ISO_8859_15();
            case "ISO_8859_16" -> new ISO_8859_16();
            case "ISO_8859_2" -> new ISO_8859_2();
            case "ISO_8859_3" -> new ISO_8859_3();
            case "ISO_8859_4" -> new ISO_8859_4();
            case "ISO_8859_5" -> new ISO_8859_5();
            case "ISO_8859_6" -> new ISO_8859_6();
            case "ISO_8859_7" -> new ISO_8859_7();
            case "ISO_8859_8" -> new ISO_8859_8();
            case "ISO_8859_9" -> new ISO_8859_9();
            case "JIS_X_0201" -> new JIS_X_0201();
            case "JIS_X_0208" -> new JIS_X_0208();
            case "JIS_X_0212" -> new JIS_X_0212();
            case "Johab" -> new Johab();
            case "KOI8_R" -> new KOI8_R();
            case "KOI8_U" -> new KOI8_U();
            case "MS1250" -> new MS1250();
            case "MS1251" -> new MS1251();
            case "MS1252" -> new MS1252();
            case "MS1253" -> new MS1253();
            case "MS1254" -> new MS1254();
            case "MS1257" -> new MS1257();
            case "MS932" -> new MS932();
            case "SJIS" -> new SJIS();
            case "TIS_620" -> new TIS_620();
            case "UTF_16LE_BOM" -> new UTF_16LE_BOM();
            case "UTF_32BE_BOM" -> new UTF_32BE_BOM();
            case "UTF_32LE_BOM" -> new UTF_32LE_BOM();
            default -> null;
        };
    }
}

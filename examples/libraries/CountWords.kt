// Counts the words of a text with coroutines: channels, flows, timeouts, cancellation and failures.
import java.io.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.select
import kotlinx.coroutines.sync.*

sealed interface Line {
    data class Heading(val depth: Int, val title: String) : Line
    data class Prose(val words: List<String>) : Line
    data object Blank : Line
}

enum class Length { SHORT, MEDIUM, LONG }

fun interface Scorer : Serializable {
    fun score(word: String): Int
}

val word by lazy { Regex("\\p{L}+") }

fun classify(text: String): Line = when {
    text.isBlank() -> Line.Blank
    text.startsWith("#") -> Line.Heading(text.takeWhile { it == '#' }.length, text.trimStart('#', ' '))
    else -> Line.Prose(word.findAll(text).map { it.value.lowercase() }.toList())
}

fun Line.words(): List<String> = when (this) {
    is Line.Heading -> title.split(' ')
    is Line.Prose -> words
    is Line.Blank -> emptyList()
}

@OptIn(ExperimentalCoroutinesApi::class)
suspend fun count(lines: List<String>): Map<String, Int> = coroutineScope {
    val batches = produce(capacity = 4) { lines.chunked(50).forEach { send(it) } }
    val (counts, lock) = sortedMapOf<String, Int>() to Mutex()
    List(4) {
        launch(Dispatchers.Default) {
            for (batch in batches) {
                val words = batch.flatMap { classify(it).words() }
                lock.withLock { words.forEach { counts.merge(it, 1, Int::plus) } }
            }
        }
    }.joinAll()
    counts
}

suspend fun failures() {
    println(withTimeoutOrNull(20) { awaitCancellation() } ?: "timed out")
    val failure = runCatching { coroutineScope { async(Dispatchers.Default) { error("no such chapter") }.await() } }
    println(failure.exceptionOrNull())
    supervisorScope {
        val report = CoroutineExceptionHandler { context, e -> println("${context[CoroutineName]?.name}: ${e.message}") }
        launch(report + CoroutineName("worker")) { throw IOException("disk") }.join()
        val waiting = launch(start = CoroutineStart.UNDISPATCHED) { try { delay(60_000) } finally { println("cancelled") } }
        waiting.cancelAndJoin()
        val (never, soon) = Channel<String>() to async { delay(5); "soon" }
        println(select<String> { never.onReceive { it }; soon.onAwait { it } })
    }
}

inline fun <reified T> roundTrip(value: T): T {
    val bytes = ByteArrayOutputStream().also { ObjectOutputStream(it).use { out -> out.writeObject(value) } }
    return ObjectInputStream(bytes.toByteArray().inputStream()).readObject() as T
}

fun main(args: Array<String>) = runBlocking {
    val lines = withContext(Dispatchers.IO) { File(args[0]).readLines() }
    val counts = count(lines)
    counts.entries.sortedByDescending { it.value }.take(15).forEach { (word, n) -> println("%-12s %5d".format(word, n)) }
    println(counts.keys.groupingBy { Length.entries[minOf(it.length / 5, 2)] }.eachCount().toSortedMap())

    lines.asFlow().map(::classify).flowOn(Dispatchers.Default).filterIsInstance<Line.Heading>().buffer().take(8)
        .withIndex().collect { (index, heading) -> println("$index $heading") }
    val state = MutableStateFlow(0)
    launch { counts.values.forEach { n -> state.update { it + n } } }
    println(state.first { it == counts.values.sum() })

    val bonus = args.size
    val scorer = roundTrip(Scorer { it.length * 3 + bonus })
    println(sequence { counts.keys.forEach { yield(scorer.score(it)) } }.windowed(3, 2).maxOf { it.sum() })
    failures()
}

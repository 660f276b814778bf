// Outlines a Markdown text with what Scala links at run time: lambdas, lazy values, structural types and futures.
import java.io.*
import scala.collection.concurrent.TrieMap
import scala.collection.immutable.TreeMap
import scala.concurrent.duration.*
import scala.concurrent.{Await, ExecutionContext, Future}
import scala.io.Source
import scala.reflect.Selectable.reflectiveSelectable
import scala.util.{Try, Using, boundary}

enum Line:
  case Heading(depth: Int, title: String)
  case Prose(words: Vector[String])
  case Fence, Blank

object Line:
  private val Marked = "(#+) +(.*)".r

  def of(text: String): Line = text match
    case Marked(marks, title) => Heading(marks.length, title)
    case s"```$_"             => Fence
    case _ if text.isBlank    => Blank
    case _                    => Prose("\\p{L}+".r.findAllIn(text.toLowerCase).toVector)

trait Show[A]:
  extension (value: A) def show: String

given Show[Section] with
  extension (section: Section) def show = f"${section.title.take(30)}%-30s ${section.words.size}%5d ${section.mean}%.2f"

final case class Section(title: String, lines: List[Line]):
  lazy val words: List[String] = lines.collect { case Line.Prose(words) => words }.flatten
  lazy val mean: Double = if words.isEmpty then 0 else words.map(_.length).sum.toDouble / words.size

class Ruler(mark: Char):
  def draw(width: Int): String = mark.toString * width

object Tone extends Enumeration:
  val Terse, Wordy = Value

object Outline:
  given ExecutionContext = ExecutionContext.global

  def sections(lines: List[Line]): List[Section] = List.unfold(lines.dropWhile(!_.isInstanceOf[Line.Heading])):
    case Line.Heading(_, title) :: rest =>
      val (own, others) = rest.span(!_.isInstanceOf[Line.Heading])
      Some(Section(title, own) -> others)
    case _ => None

  def roundTrip[A](value: A): A =
    val bytes = ByteArrayOutputStream()
    Using.resource(ObjectOutputStream(bytes))(_.writeObject(value))
    ObjectInputStream(ByteArrayInputStream(bytes.toByteArray)).readObject().asInstanceOf[A]

  def main(args: Array[String]): Unit =
    val all = sections(Using.resource(Source.fromFile(args(0), "UTF-8"))(_.getLines.map(Line.of).toList))
    val ruler: { def draw(width: Int): String } = Ruler('=')
    all.take(12).foreach(section => println(section.show))
    println(ruler.draw(42))

    val counts = TrieMap.empty[String, Int]
    val counting = Future.traverse(all): section =>
      Future(section.words.foreach(counts.updateWith(_)(n => Some(n.getOrElse(0) + 1))))
    Await.ready(counting, 1.minute)
    println(counts.toSeq.sortBy((word, n) => (-n, word)).take(10).mkString(", "))
    println(TreeMap.from(all.groupMapReduce(s => if s.words.size > 100 then Tone.Wordy else Tone.Terse)(_ => 1)(_ + _)))

    val bonus = args.length
    val score = roundTrip((word: String) => word.length * 3 + bonus)
    println(roundTrip(counts.keys.toList.sorted.take(5)).map(score))
    println(LazyList.iterate(BigInt(counts.size))(_ * 1000003).drop(5).head)
    println(boundary { for s <- all; w <- s.words if w.length > 13 do boundary.break(w); "none" })
    println(Try(all(-1)).failed.map(_.getClass.getSimpleName))
    println((Symbol("end"), all.head.productElementNames.toList, Line.fromOrdinal(2)))

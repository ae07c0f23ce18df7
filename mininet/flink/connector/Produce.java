import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** With Kafka's jars on the class path, {@code java Produce.java BROKER TOPIC FILE} sends each line, and makes the topic. */
public final class Produce {
    private Produce() {}

    public static void main(String[] words) throws Exception {
        Map<String, Object> broker = Map.of("bootstrap.servers", words[0]);
        try (Admin admin = Admin.create(broker)) {
            if (!admin.listTopics().names().get().contains(words[1])) {
                admin.createTopics(List.of(new NewTopic(words[1], 1, (short) 1)))
                        .all()
                        .get();
            }
        }
        try (var producer = new KafkaProducer<>(broker, new StringSerializer(), new StringSerializer())) {
            Files.readAllLines(Path.of(words[2])).forEach(line -> producer.send(new ProducerRecord<>(words[1], line)));
        }
    }
}

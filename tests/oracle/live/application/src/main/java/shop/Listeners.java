package shop;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
final class Listeners {
    private final AtomicBoolean failed = new AtomicBoolean();

    /** One record in twenty is slow, so the P99 is 200 ms and the mean only 10 ms. One delivery fails. */
    @KafkaListener(id = "orders", groupId = "${shop}.orders", topics = "${shop}-orders", concurrency = "2")
    void order(String value) throws InterruptedException {
        int number = Integer.parseInt(value);
        if (number == 7 && !failed.getAndSet(true)) {
            throw new IllegalStateException("the first delivery fails");
        }
        Thread.sleep(number % 20 == 0 ? 200 : 0);
    }

    @KafkaListener(id = "invoices", groupId = "${shop}.invoices", topics = "${shop}-invoices", batch = "true",
            clientIdPrefix = "billing", autoStartup = "${invoices:true}")
    void invoices(List<String> values) throws InterruptedException {
        Thread.sleep(10L * values.size());
    }

    /** Has neither an id nor a group of its own, and hangs on any record until the application closes. */
    @KafkaListener(topics = "${shop}-stall")
    void stall(String value) throws InterruptedException {
        Shop.CLOSING.await();
    }
}
